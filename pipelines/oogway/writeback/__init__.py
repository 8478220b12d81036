"""What happens after words are said: archiving, embedding and distilling."""
