"""Which value should I turn? Every value is nudged, and ranked by what it does to a measure."""
