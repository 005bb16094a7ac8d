"""Everything that touches the database. Each query takes the transaction to run in."""
