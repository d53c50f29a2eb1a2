package configs

// A Method is how a matchup is worked out.
type Method string

// The methods.
const (
	Sample Method = "sample" // play many duels
	Exact  Method = "exact"  // solve for the true odds
	Auto   Method = "auto"   // exact where that fits, sampled otherwise
)

// ParseMethod reads the name of a method, in any letter case.
func ParseMethod(text string) (Method, error) {
	names := []string{string(Sample), string(Exact), string(Auto)}
	name, ok := Find(text, names)
	if !ok {
		return "", errorf("there is no method %s. %s", quote(trim(text)), Suggest(text, names))
	}
	return Method(name), nil
}
