"""bayesdrill: endless, exactly solved Naive Bayes problems for exam practice."""
