// %%
var a = 1
var b = 1
var c = 1
var d = 1
var e = 1
var from = 1
var g = from

// %%
pa, pb, pc, pd, pe, pg := &a, &b, &c, &d, &e, &g

// %%
var a = 2
var b = 2
var c = 2
var d = 2
var e = 0.5
var from = 2
func init() {} // which gives the cell to GoNB, so that scratch has yet to see these

// %%
a := 0.5

// %%
var b = 0.5

// %%
const c = 0.5

// %%
%rm d

// %%
var e = 3
var from = 0.5
func init() {}

// %%
fmt.Println(a, b, c, e, g)
fmt.Println(*pa, *pb, *pc, *pd, *pe, *pg)
