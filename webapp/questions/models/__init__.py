"""One module for each form in which a template's data can come. Importing one registers it."""

from webapp.questions.models import concept, documents, formula, gaussian, given, joint, shape, table

__all__ = ["concept", "documents", "formula", "gaussian", "given", "joint", "shape", "table"]
