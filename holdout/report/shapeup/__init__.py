"""Shape Up's evaluation report and annotations, from the rows of a run."""
