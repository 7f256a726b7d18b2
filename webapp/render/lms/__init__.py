"""Exports to learning management systems: Moodle XML, and QTI 1.2 for Canvas."""
