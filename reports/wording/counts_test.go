package wording

import (
	"testing"

	"riposte/configs"
)

func TestACountSaysWhatIsCounted(t *testing.T) {
	band := About{Team: [2]string{"knight", "ogre+6xgoblin"}}
	for _, c := range []struct {
		about             About
		path, value, want string
	}{
		{band, "b.goblin.count", "4", "4 × goblin on side b"},
		{band, "b.goblin.count", "0", "no goblin on side b"},
		{band, "b.count", "2", "2 × the team on side b"},
		{band, "a.count", "2", "2 fighters on side a"},
		{About{}, "b.count", "2", "2 foes"},
	} {
		if got := c.about.Settings([]configs.Setting{{Path: c.path, Value: c.value}}); got != c.want {
			t.Errorf("%s=%s is %q, want %q", c.path, c.value, got, c.want)
		}
	}
}
