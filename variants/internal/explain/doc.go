// Package explain puts Starlark's errors in a designer's words.
//
// A [Source] holds a rule file's lines. It gives each error its place and its
// line, rewords the language's terms, and adds advice on how to mend it.
// Starlark's errors have no kinds, only text, so this is the one place that
// matches the words of a message, and they are all Starlark's own.
package explain
