"""The viewers and referees whom a host appoints."""
