"""Drawing Raiders of the Great Wastelands, and turning clicks into its moves."""
