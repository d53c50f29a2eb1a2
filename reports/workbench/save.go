package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"

	"riposte/configs"
	"riposte/reports/internal/folder"
)

// save writes the editor's text to the rule file being served. No request can name another.
func (b *Workbench) save(w http.ResponseWriter, r *http.Request) {
	if b.first.typed == "" {
		http.Error(w, "This workbench serves no rule file, so there is none to save. Download a copy instead.", http.StatusForbidden)
		return
	}
	var sent struct {
		Text, Base *string
		Path       string // that the page takes to be served, if it says
	}
	if err := readJSON(r, &sent); err != nil || sent.Text == nil || sent.Base == nil {
		http.Error(w, "Nothing was saved: send the text, and the base that it was edited from. "+errorText(err), http.StatusBadRequest)
		return
	}
	if sent.Path != "" && sent.Path != b.first.ref() {
		http.Error(w, "Nothing was saved: the workbench has been started again with another file. Download a copy instead.", http.StatusBadRequest)
		return
	}
	switch found, err := b.first.save(*sent.Text, *sent.Base); {
	case errors.Is(err, errChangedOutside):
		// Sent back as the base, it overwrites that version and no later one.
		sendJSON(w, http.StatusConflict, map[string]string{"base": found})
	case err != nil:
		http.Error(w, "Nothing was saved: "+err.Error(), http.StatusBadRequest)
	default:
		sendJSON(w, http.StatusOK, map[string]string{"base": found})
	}
}

var errChangedOutside = errors.New("the file has changed since it was read")

// save replaces the rule file, whole or not at all, if it still holds base. It
// returns what the file holds afterwards.
func (s *source) save(text, base string) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	path := s.paths[rulesKind]
	text, err := configs.DecodeText(s.typed, []byte(text))
	if err != nil {
		return "", err
	}
	found, unreadable := configs.ReadText(path)
	if unreadable != nil {
		found = "\x00" + unreadable.Error() // equal to no text
	}
	if found != base && found != text {
		return found, errChangedOutside
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is no longer an ordinary file", s.typed)
	} else if err == nil && info.Mode().Perm()&0o222 == 0 { // a rename would pay that no heed
		return "", fmt.Errorf("%s is read-only", s.typed)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	var old []byte
	if _, err := os.Stat(path); err == nil {
		if old, err = readTable(path); err != nil {
			return "", err
		}
	}
	data, err := configs.EncodeOver(s.typed, old, text)
	if err != nil {
		return "", err
	}
	return text, folder.WriteFile(path, data)
}
