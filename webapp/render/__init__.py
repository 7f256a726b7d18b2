"""A Problem as HTML, plain text, PDF, Moodle XML and QTI."""
