"""What a chat shows of a shared match: a title, a sentence and a picture of the table."""
