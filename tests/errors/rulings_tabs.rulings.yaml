rulings:
	- id: tabbed
