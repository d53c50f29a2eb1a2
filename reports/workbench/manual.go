package workbench

// manual returns the manual's files, by their paths among the assets.
func manual() map[string][]byte { return nil }
