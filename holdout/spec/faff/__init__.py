"""faff's own line rules, which are not CommonMark, and the guards against what they lose."""
