"""One command's transaction: the open party, who may do what, and what is saved."""
