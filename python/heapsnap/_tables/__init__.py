"""Records and tables, and their forms for people and for data frames."""
