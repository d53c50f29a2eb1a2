// Api fails if the module's exported names are not compatible with those of the last release.
//
//	go -C .ci/api run . MODULE           compares with released.txt
//	go -C .ci/api run . -record MODULE   prints a new released.txt
//
// The judge is apidiff. Left to itself it compares package by package, takes a
// type that has moved behind an alias for a different one, and does not look
// inside it. So each side is first written out as one package of Go (record.go),
// where a move is only a renaming, which apidiff follows.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"strings"

	"golang.org/x/exp/apidiff"
)

//go:embed released.txt
var released string

func main() {
	log.SetFlags(0)
	printRecord := flag.Bool("record", false, "print the module's record, and compare nothing")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("give the folder of the module")
	}
	now, err := record(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if *printRecord {
		fmt.Print(now)
		return
	}
	found, err := breaks(released, now)
	if err != nil {
		log.Fatal(err)
	}
	if len(found) > 0 {
		log.Fatalf("these changes would break programs written against the last release:\n%s", strings.Join(found, "\n"))
	}
}

// breaks lists the incompatible changes from one record to another.
func breaks(before, after string) ([]string, error) {
	var sides [2]*types.Package
	for i, text := range []string{before, after} {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, []string{"released.txt", "the new record"}[i], text, 0)
		if err != nil {
			return nil, err
		}
		if sides[i], err = new(types.Config).Check("api", files, []*ast.File{file}, nil); err != nil {
			return nil, err
		}
	}
	var found []string
	for _, change := range apidiff.Changes(sides[0], sides[1]).Changes {
		if !change.Compatible {
			found = append(found, change.Message)
		}
	}
	return found, nil
}
