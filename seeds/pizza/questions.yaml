# A seed with its own plan, which joins the orders with the theory in norms/refunds.pl.
# Of the 16 cancelled orders, one is for several gourmet portions. Its refund depends on who
# cancelled it, which the tables do not say.
- question: If no payment is disputed, how many cancelled orders must we refund, whoever cancelled them?
  answer: 15
  plan:
    - get_orders(Orders)
    - filter(Orders, [status, cancelled], Cancelled)
    - get_menu_items(Dishes)
    - join(Cancelled, Dishes, [menu_item_id], Joined)
    - derive(Joined, [cancelled = true, gourmet = if([tier, gourmet], true, false), portions = quantity, disputed = false], Facts)
    - must_refund(Facts, Decided)
    - summarize(Decided, [], [refund_count = where(count, [must_refund, true])], Answer)
