"""What a chat shows of a shared match: a title, a sentence and a picture of the table.

The server reads the match and its names for every request, so it never serves an outdated preview.
It keeps the pictures that it has drawn, up to 32 MB in each API process, and lets others keep one
for five minutes.
"""
