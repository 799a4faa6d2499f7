package suggest

import "testing"

func TestUnknown(t *testing.T) {
	for name, want := range map[string]string{
		"GINNI":   `unknown solver "GINNI"; did you mean "gini"?`,
		"cadical": `unknown solver "cadical"; choose from gini, gophersat`,
	} {
		if got := Unknown("solver", name, []string{"gini", "gophersat"}).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
