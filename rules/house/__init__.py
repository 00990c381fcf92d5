"""House rules as a GM writes them: by name, in a phrase or in a file."""
