"""What makes, compares and judges snapshots."""
