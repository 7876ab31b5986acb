"""What is kept on disk: campaign files, their backups and the user's settings."""
