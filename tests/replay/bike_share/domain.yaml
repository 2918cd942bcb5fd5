name: bike_share
description: >
  A city's bicycle-sharing scheme. Riders take a bike from one docking station and leave it at
  another. The assistant serves the operations team, who keep stations stocked and bikes repaired.
  No database exists yet.
