"""What each collector decides, and in which order, as pure functions of plain numbers."""
