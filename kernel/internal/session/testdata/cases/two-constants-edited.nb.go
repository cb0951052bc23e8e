// %%
const rows = 1
const columns = 6
func cells() int { return rows * columns }
var size = cells()

// %%
cells(), size

// %%
const rows = 2
const columns = 1

// %%
cells(), size
