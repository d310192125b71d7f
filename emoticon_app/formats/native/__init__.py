"""The files that only EmotiCon reads: takes, journals, models and ratings."""
