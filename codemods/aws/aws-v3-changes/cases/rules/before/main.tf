terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 2.40"
    }
  }
}

provider "aws" {
  endpoints {
    r53               = "http://localhost:4566"
    kinesis_analytics = "http://localhost:4566"
  }
}

resource "aws_acm_certificate" "one" {
  domain_name       = "example.com"
  validation_method = "DNS"
}

resource "aws_acm_certificate" "many" {
  domain_name               = "example.com"
  subject_alternative_names = ["www.example.com"]
  validation_method         = "DNS"
}

resource "aws_appautoscaling_policy" "up" {
  name                    = "up"
  resource_id             = "service/a/b"
  scalable_dimension      = "ecs:service:DesiredCount"
  service_namespace       = "ecs"
  adjustment_type         = "ChangeInCapacity"
  cooldown                = 60
  metric_aggregation_type = "Maximum"

  step_adjustment {
    metric_interval_upper_bound = 0
    scaling_adjustment          = 1
  }

  step_adjustment {
    metric_interval_lower_bound = 0
    scaling_adjustment          = 2
  }
}

resource "aws_autoscaling_group" "pool" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"
  availability_zones   = ["eu-west-1a"]
  vpc_zone_identifier  = ["subnet-1"]
}

resource "aws_autoscaling_policy" "up" {
  name                   = "up"
  autoscaling_group_name = "pool"
  min_adjustment_step    = 1
}

resource "aws_cognito_user_pool" "people" {
  name = "people"

  admin_create_user_config {
    unused_account_validity_days = 3
  }

  password_policy {
    minimum_length = 12
  }
}

resource "aws_dx_gateway_association" "office" {
  dx_gateway_id  = "dx-1"
  vpn_gateway_id = "vgw-1"
}

resource "aws_ecs_service" "web" {
  name = "web"

  placement_strategy {
    type = "random"
  }
}

resource "aws_efs_file_system" "home" {
  reference_name = "home"
}

resource "aws_elasticache_cluster" "cache" {
  cluster_id         = "cache"
  engine             = "memcached"
  availability_zones = ["eu-west-1a"]
}

resource "aws_glue_job" "load" {
  name               = "load"
  role_arn           = "arn:aws:iam::123456789012:role/load"
  allocated_capacity = 2

  command {
    script_location = "s3://jobs/load.py"
  }
}

resource "aws_iam_instance_profile" "web" {
  roles = ["web"] # only one was ever allowed
}

resource "aws_lb_listener_rule" "api" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/a/1/2"

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/a/1"
  }

  condition {
    field  = "path-pattern"
    values = ["/api/*"]
  }

  condition {
    field  = "host-header"
    values = ["example.com"]
  }
}

resource "aws_network_acl" "inner" {
  vpc_id    = "vpc-1"
  subnet_id = "subnet-1"
}

resource "aws_route53_zone" "inner" {
  name       = "example.internal"
  vpc_id     = "vpc-1"
  vpc_region = "eu-west-1"
}

resource "aws_route53_record" "blue" {
  zone_id        = aws_route53_zone.inner.zone_id
  name           = "web"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "blue"
  weight         = 10
}

data "aws_availability_zones" "open" {
  blacklisted_names = ["us-east-1e"]
}

data "aws_iam_role" "web" {
  role_name = "web"
}

data "aws_lambda_invocation" "ask" {
  function_name = "ask"
  input         = "{}"
}

data "aws_region" "here" {
  current = true
}

output "reads" {
  value = [
    aws_acm_certificate.one.domain_validation_options[0].resource_record_name,
    aws_acm_certificate.many.domain_validation_options[*].resource_record_name,
    aws_iam_instance_profile.web.roles,
    aws_route53_zone.inner.name,
    data.aws_iam_role.web.role_id,
    data.aws_lambda_invocation.ask.result_map["answer"],
  ]
}
