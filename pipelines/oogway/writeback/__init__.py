"""What happens after words are said: archiving and embedding."""
