# Model-made: a language model's review of the drafts, against the policy's text. It had seen the
# odd lines of calls.jsonl, and not the even ones. ⟦A:B⟧ is as in the replies.
- guard: exchange_delivered_order_items
  reason: Two rules quote passages about something else. They now quote the paragraph that they encode,
    which the text has twice.
  replace:
  - in: rules
    old: quote(unknown_method, "⟦1810:1844⟧")
    new: quote(unknown_method, "⟦5119:5206⟧")
  - in: rules
    old: quote(low_balance, "⟦4260:4301⟧")
    new: quote(low_balance, "⟦5242:5299⟧")
  drop:
    lines: ['%']
- guard: modify_pending_order_items
  reason: Two rules quote passages about something else. They now quote the paragraph that they encode,
    which the text has twice.
  replace:
  - in: rules
    old: quote(unknown_method, "⟦1810:1844⟧")
    new: quote(unknown_method, "⟦5119:5206⟧")
  - in: rules
    old: quote(low_balance, "⟦4260:4301⟧")
    new: quote(low_balance, "⟦5242:5299⟧")
  drop:
    lines: ['%']
