package workbench

// The static site has the manual as files, so its engine need not carry it.
func manual() map[string][]byte { return nil }
