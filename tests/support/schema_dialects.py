"""One schema, as three databases dump it and as domain.yaml declares it."""

POSTGRES = """
SET client_encoding = 'UTF8';
CREATE TYPE public.state AS ENUM ('open', 'paid');
CREATE FUNCTION f() RETURNS int AS $$ BEGIN; CREATE TABLE no (a int); END $$ LANGUAGE plpgsql;
CREATE TABLE public.buyers (id integer NOT NULL, town character varying(20));
CREATE TABLE public.bills (
    id bigserial, buyer integer NOT NULL, status public.state, amount numeric(9, 2), due date
);
COMMENT ON COLUMN public.bills.amount IS 'In euros; it''s net.';
ALTER TABLE public.bills OWNER TO someone;
ALTER TABLE ONLY public.buyers ADD CONSTRAINT a PRIMARY KEY (id);
ALTER TABLE ONLY public.bills ADD CONSTRAINT b PRIMARY KEY (id);
ALTER TABLE ONLY public.bills ADD CONSTRAINT c FOREIGN KEY (buyer) REFERENCES public.buyers(id);
"""
MYSQL = """
/*!40101 SET NAMES utf8 */;
CREATE TABLE `buyers` (`id` int(11) NOT NULL AUTO_INCREMENT, `town` text, PRIMARY KEY (`id`));
CREATE TABLE `bills` (
  `id` int unsigned, `buyer` int NOT NULL, `status` enum('open','paid'),
  `amount` decimal(9,2) COMMENT 'In euros; it\\'s net.', `due` date,
  PRIMARY KEY (`id`), KEY `k` (`buyer`),
  CONSTRAINT `c` FOREIGN KEY (`buyer`) REFERENCES `buyers` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
"""
SQL_SERVER = """
CREATE TABLE [dbo].[Buyers] ([ID] [int] IDENTITY(1,1) NOT NULL, [Town] [nvarchar](max) NULL,
  CONSTRAINT [a] PRIMARY KEY CLUSTERED ([ID] ASC)) ON [PRIMARY]
GO
CREATE TABLE Bills (
  ID int PRIMARY KEY, Buyer int NOT NULL REFERENCES BUYERS,
  Status varchar(4) CHECK (Status IN ('open', 'paid')),
  Amount money, -- In euros; it's net.
  Due date)
"""
YAML = """
tables:
  buyers: {key: id, columns: {id: integer, town: text}}
  bills:
    key: id
    columns:
      id: integer
      buyer: {type: integer, references: buyers, required: true}
      status: {values: [open, paid]}
      amount: {type: number, description: In euros; it's net.}
      due: date
"""
