"""What every layer shares: tables, matrices, labels, attributes, options, messages and seeded chance."""
