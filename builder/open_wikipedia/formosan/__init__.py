"""The corpus of the five Formosan Wikipedias: audited cleaning, standard spelling, XML and quality checks."""
