"""The registry of SQL back ends. Importing a back end's class registers its `kind`."""

from specgen.data.remote.backends.postgresql import PostgreSQL as PostgreSQL
from specgen.data.remote.backends.spark import Spark as Spark
