package chart

import "testing"

func TestForExcel(t *testing.T) {
	for plain, want := range map[string]string{
		"name,value\nmace,-0.5\n1d6,1e-12\nmarauder,3\n": "",
		"name,value\népée,0.5\n":                         "\ufeffname,value\népée,0.5\n",
		"x,y\n1/2,1-6\n5/5/5,6-Mar\n":                    "\ufeffx,y\n" + `"=""1/2""","=""1-6"""` + "\n" + `"=""5/5/5""","=""6-Mar"""` + "\n",
	} {
		if got := string(ForExcel([]byte(plain))); got != want {
			t.Errorf("%q becomes %q, want %q", plain, got, want)
		}
	}
}
