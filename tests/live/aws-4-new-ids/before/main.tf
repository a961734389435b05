# A route goes to the instance's interface, and a database's name is no longer its `id`.

resource "aws_vpc" "main" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "main" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.1.1.0/24"
}

resource "aws_instance" "nat" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.main.id
}

resource "aws_eip" "nat" {
  vpc = true
}

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "out" {
  route_table_id         = aws_route_table.private.id
  destination_cidr_block = "0.0.0.0/0"
  instance_id            = aws_instance.nat.id
}

data "aws_subnet_ids" "all" {
  vpc_id = aws_subnet.main.vpc_id
}

resource "aws_db_instance" "orders" {
  identifier          = "orders"
  name                = "orders"
  engine              = "mysql"
  instance_class      = "db.t3.micro"
  allocated_storage   = 10
  username            = "orders"
  password            = "only-for-the-mock"
  skip_final_snapshot = true
}

output "database" {
  value = aws_db_instance.orders.id
}

output "subnets" {
  value = data.aws_subnet_ids.all.ids
}
