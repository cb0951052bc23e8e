// %% [markdown]
// # Set
// ## 1. Equal heaps
// Prove that two equal heaps lose.

// %% [markdown]
// <!-- MANUAL proof: 4 points -->
// The second player copies each move.

// %% [markdown]
// ## 2. One heap
// Who wins with a single heap, and how?

// %% [markdown]
// <!-- MANUAL single: 2 points -->
// The first player takes it all.
