"""The process: its command line, config, start, backups and checkup."""
