"""Who someone is: visitors, accounts, passwords, and all that belongs to a person."""
