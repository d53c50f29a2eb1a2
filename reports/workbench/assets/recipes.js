// The recipes above the editor: searching them, and adding one to the rules.

export function startRecipes() {}
