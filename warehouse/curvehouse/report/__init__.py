"""Reading out: the terminal views, the HTML report, queries and exports."""
