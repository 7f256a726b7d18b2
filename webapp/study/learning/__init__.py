"""What a student's answers add up to: mastery, habits, review and history."""
