"""The event log, its cache and its projections, for any kind of stream."""
