"""Practice: choosing a question, keeping it open, and answering it."""
