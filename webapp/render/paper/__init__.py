"""Printed problem sets: a Recipe and templates become Papers, and Papers become PDF files."""
