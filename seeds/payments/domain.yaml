name: payments
description: >
  A card payments processor. Its analysts ask about merchants' volume, fraud and fees.
output: ../../generated/payments

privacy:
  hide_values: [payments.email_address, payments.card_number, payments.ip_address]

glossary:
  transaction: payments
  volume: payments.eur_amount
  cross border:
    table: payments
    filter: '[\=, issuing_country, col(acquirer_country)]'
    means: Payments in which the shopper's bank and the merchant's are in different countries.
  fraud rate:
    table: payments
    measure: sum(if([has_fraudulent_dispute, true], eur_amount, 0)) / sum(eur_amount)
    means: The share of volume that was reported as fraud. It is by value, not by count.
  authorization rate:
    table: payments
    measure: where(count, [is_refused_by_adyen, false]) / count
    means: The share of attempts that the processor let through, by count.
  scheme fee:
    table: payments
    type: number
    unit: euros
    reads: [fees, merchant_data]
    means: What the card scheme charges for a payment, summed over every fee rule that fits it.
