"""The Tweak tab: a control for each value, and the three effects of a change."""
