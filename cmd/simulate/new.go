package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"riposte/configs"
	"riposte/internal/shell"
	"riposte/variants"
)

func newNew() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new FILE",
		Short: "Start a rule file (.star) or a study (.yaml) from a built-in one",
		Example: `  simulate new my.star
  simulate new draft2.star --from roll-over
  simulate new my.yaml --from damage-caps`,
		Args: needs("a file name", 1),
	}
	from := cmd.Flags().String("from", "", "the built-in `NAME` to copy; \"simulate list\" shows them")
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.FixedCompletions(append(variants.AllNames(), configs.StudyNames()...), cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := args[0]
		kind, name, names, source := "rule set", "starter", variants.AllNames(), variants.Source
		switch strings.ToLower(filepath.Ext(path)) {
		case ".star":
		case ".yaml", ".yml":
			kind, name, names, source = "study", "heavy-weapon", configs.StudyNames(), configs.StudySource
		default:
			return fmt.Errorf("%q must end in .star, for rules, or .yaml, for a study", path)
		}
		name, found := configs.Find(cmp.Or(*from, name), names)
		if !found {
			return fmt.Errorf("there is no built-in %s called %q. %s", kind, *from, configs.Suggest(*from, names))
		}
		text, _ := source(name)
		if err := create(path, text); err != nil {
			return err
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, from %s. Edit it, then run: simulate report %s\n", path, name, shell.Quote(path))
		return err
	}
	return cmd
}

// create writes a new file, or nothing.
func create(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is. Choose another name", path)
	}
	if err == nil {
		_, err = file.Write(text)
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path) // half a file would block the next try
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
