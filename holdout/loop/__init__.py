"""Build and judge in rounds, until every criterion holds or a cap stops it."""
