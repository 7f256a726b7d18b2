"""Exact Naive Bayes mathematics, and the ways in which students get it wrong."""
