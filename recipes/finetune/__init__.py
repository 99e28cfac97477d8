"""Fine-tunes the encoders that moodcast ships."""
