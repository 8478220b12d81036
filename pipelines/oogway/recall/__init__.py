"""From a question to the few remembered items that fit it. No language model runs here."""
