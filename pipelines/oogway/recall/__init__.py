"""From a message to the few remembered items that fit it. The entry is `pipeline.Recall`."""
