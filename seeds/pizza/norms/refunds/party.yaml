format: 1
description: A cancelled order of four gourmet pizzas. Nobody has said who cancelled it.
facts:
  - cancelled(o2)
  - gourmet(o2)
  - portions(o2, 4)
